{
    "name": "Base",
    "version": "19.0.1.0",
    "author": "Example",
    "category": "Hidden",
    "data": ["views/res_partner_views.xml"],
}
