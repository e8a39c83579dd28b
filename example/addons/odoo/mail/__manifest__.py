{
    "name": "Messages",
    "version": "19.0.1.0",
    "author": "Example",
    "category": "Productivity",
    "depends": ["web"],
}
