{
    "name": "Credit Limits",
    "version": "19.0.2.0.0",
    "author": "Example Shop",
    "category": "Sales",
    "depends": ["sale_approval"],
    "external_dependencies": {"python": ["requests>=2.31"]},
    "data": ["views/credit_views.xml"],
    "assets": {
        "web.assets_backend": [
            ("replace", "web/static/src/theme.css", "ipai_sale_credit/static/src/theme.css"),
            "ipai_sale_credit/static/src/*.js",
        ],
    },
}
