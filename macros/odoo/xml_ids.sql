{# A CSV file is named after its model, perhaps with a suffix after a dash. #}
{% macro odoo_csv_model(file_name) -%}
    regexp_extract({{ file_name }}, '^([^-]+).*\.csv$', 1)
{%- endmacro %}

{# The id that Odoo makes for a model, without its module. #}
{% macro odoo_model_id(model) -%}
    'model_' || replace({{ model }}, '.', '_')
{%- endmacro %}

{# A group's XML id in full. `?` stands for a group that only a database can tell. #}
{% macro odoo_group_id(module, id) -%}
    if({{ id }} in ('', '?'), {{ id }}, {{ odoo_xml_id(module, id) }})
{%- endmacro %}

{#
    Why a module can or cannot count on what another module provides. The arguments are rows of
    `int_odoo_modules` for the two, and the first one's row of `int_odoo_coverage`.

    declared      It is that module, or depends on it.
    automatic     It does not, but Odoo installs that module unasked beside its dependencies.
    unknown       A dependency that is not indexed may depend on that module.
    undeclared    It lacks the dependency.
#}
{% macro odoo_dependency_on(provider, module, coverage) -%}
    case
        when
            {{ provider }}.name = 'base'
            or list_contains({{ module }}.visible_ids, {{ provider }}.module_id)
            then 'declared'
        when list_contains({{ coverage }}.companion_ids, {{ provider }}.module_id) then 'automatic'
        when len({{ coverage }}.unknown_ids) = 0 then 'undeclared'
        -- Nothing from outside depends on the shop's own code, or on what builds on it.
        when
            list_has_all({{ provider }}.visible_ids, {{ coverage }}.unknown_ids)
            or ({{ provider }}.edit_policy = 'editable' and {{ module }}.is_whole)
            then 'undeclared'
        else 'unknown'
    end
{%- endmacro %}

{#
    Whether Odoo may make an id that `int_odoo_xml_ids` does not list: that of a selection's value, a
    constraint, an automatic field, a company's copy of a template, or a module or its category.
#}
{% macro odoo_may_be_generated(xml_id) -%}
    regexp_matches(
        {{ xml_id }},
        '\.(selection__|constraint_|model_inherit__|\d+_)|^base\.module_'
        || '|\.field_.*__(id|display_name|(create|write)_(uid|date)|__last_update)$'
    )
{%- endmacro %}

{# What an access right allows, and what a record rule limits. #}
{% macro odoo_operations() -%}
    {{ return(['read', 'write', 'create', 'unlink']) }}
{%- endmacro %}

{# How a module can get at what another provides. Two modules cannot depend on each other. #}
{% macro odoo_dependency_advice(provider, module) -%}
    format(
        if(
            list_contains({{ provider }}.visible_ids, {{ module }}.module_id),
            'Move this to `{}` or to a module that depends on it.',
            'Add `{}` to `depends`.'
        ),
        {{ provider }}.name
    )
{%- endmacro %}
