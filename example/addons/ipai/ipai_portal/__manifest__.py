{
    "name": "Customer Portal",
    "version": "19.0.1.0.0",
    "author": "Example Shop",
    "category": "Website",
    # `website` is not in this repository.
    "depends": ["ipai_sale_credit", "website"],
    "data": ["views/templates.xml"],
}
