{
    "name": "Sales Approvals",
    "version": "19.0.1.0.1",
    "author": "Example Community",
    "category": "Sales",
    "depends": ["base_approval", "sale"],
    "data": ["views/sale_order_views.xml"],
}
