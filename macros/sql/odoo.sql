{# The addon path, such as sale/models/order, of what a file imports. No dots means from the top. #}
{% macro odoo_import_path(importer, dots, path) -%}
    if(
        {{ dots }} = 0,
        {{ path }},
        array_to_string(string_split({{ importer }}, '/')[:-{{ dots }} - 1] || [{{ path }}], '/')
    )
{%- endmacro %}

{# An XML id in full. One with no dot belongs to the module that writes it. #}
{% macro odoo_xml_id(module, id) -%}
    if(contains({{ id }}, '.'), {{ id }}, {{ module }} || '.' || {{ id }})
{%- endmacro %}

{# Orders a member's declarations as a module sees them: the topmost that it depends on is first. #}
{% macro odoo_nearest_first(is_visible, members) -%}
    {{ is_visible }} and {{ members }}.is_imported desc,
    {{ members }}.is_loaded desc,
    {{ members }}.position asc
{%- endmacro %}

{# The keys and values that it is called with, as JSON with no nulls. #}
{% macro odoo_attrs() -%}
    {{ without_nulls('json_object(' ~ caller() ~ ')') }}
{%- endmacro %}

{# The resolver's type for the recordsets of a model. #}
{% macro odoo_model_key(model) -%}
    {{ named_key("'odoo:' || " ~ model) }}
{%- endmacro %}
