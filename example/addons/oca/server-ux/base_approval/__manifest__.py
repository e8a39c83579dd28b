{
    "name": "Approvals",
    "version": "19.0.1.2.0",
    "author": "Example Community",
    "category": "Tools",
    "depends": ["mail"],
}
