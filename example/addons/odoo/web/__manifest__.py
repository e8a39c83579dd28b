{
    "name": "Web",
    "version": "19.0.1.0",
    "author": "Example",
    "category": "Hidden",
    "depends": ["base"],
    "assets": {
        "web._assets_core": ["web/static/src/core/**/*"],
        "web.assets_backend": [
            ("include", "web._assets_core"),
            "web/static/src/theme.css",
        ],
    },
}
