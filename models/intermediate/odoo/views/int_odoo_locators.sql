{{ config(materialized='table', meta={
    'key': 'root_id',
    'by_key': {'int_odoo_view_trees': 'root_id'},
    'functions': ['check_odoo_views'],
}) }}

-- XPath is beyond SQL, so a Python function applies each stack: src/codekb/views/checking.py.
select
    root_id,
    unnest(
        from_json(check_odoo_views(tree), '[{
            "view_id": "uuid", "hash": "varchar", "locator": "integer", "place": ["varchar"],
            "fault": "varchar", "line": "integer", "spelling": "varchar", "reason": "varchar",
            "similar_name": "varchar", "cause_id": "uuid", "cause_line": "integer"
        }]'),
        max_depth := 2
    ) as outcome
from {{ ref('int_odoo_view_trees') }}
