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

{# Whether a module depends on a class's module, and not on one that defines its model anew. #}
{% macro odoo_is_visible(modules, classes) -%}
    (
        list_contains({{ modules }}.visible_ids, {{ classes }}.module_id)
        and list_contains({{ modules }}.visible_ids, {{ classes }}.replacing_module_id) is not true
    )
{%- endmacro %}

{# The members that the framework gives every model, of those that a view or a field may name. #}
{% macro odoo_framework_members() -%}
    'id', 'display_name', 'create_uid', 'create_date', 'write_uid', 'write_date', '__last_update',
    'action_archive', 'action_unarchive', 'toggle_active', 'copy', 'create', 'unlink', 'write',
    '_compute_display_name', '_search_display_name'
{%- endmacro %}

{# What a variable, a field or a model is called, in the singular and without the usual affixes. #}
{% macro odoo_word(name) -%}
    regexp_replace(
        regexp_replace(regexp_replace(lower({{ name }}), '^sudo_|_sudo$|_ids?$', '', 'g'), 'ies$', 'y'),
        '(x|ss|ch)es$|([^s])s$',
        '\1\2'
    )
{%- endmacro %}

{# Names that Python code gives to much else than records of the models that are called so. #}
{% macro odoo_vague_words() -%}
    'child', 'data', 'field', 'model', 'parent', 'record', 're', 'result', 'type', 'value'
{%- endmacro %}
