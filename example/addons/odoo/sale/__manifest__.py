{
    "name": "Sales",
    "version": "19.0.1.0",
    "author": "Example",
    "category": "Sales",
    "depends": ["mail"],
    "data": ["views/sale_order_views.xml", "views/templates.xml"],
}
