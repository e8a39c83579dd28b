{#
    A project's properties are one text of `name=value` entries, the latest first. A map would be
    copied for every assignment and every lambda, which made large solutions take minutes.
#}
{% macro property_entry(name, value) -%}
    concat(chr(31), {{ name }}, '=', {{ value }})
{%- endmacro %}


{% macro property_value(name, properties) -%}
    regexp_extract(split_part({{ properties }}, chr(31) || {{ name }} || '=', 2), '^[^\x1f]*')
{%- endmacro %}


{% macro msbuild_property(name, properties='properties') -%}
    nullif({{ property_value("'" ~ name ~ "'", properties) }}, '')
{%- endmacro %}


{% macro expand_msbuild(text, properties) -%}
    {{ expand_references(
        text, '[$][(]([A-Za-z0-9_-]+)[)]', property_value('lower(part[2:])', properties)
    ) }}
{%- endmacro %}


{% macro expand_maven(text, properties) -%}
    {{ expand_references(
        text,
        '[$][{]([A-Za-z0-9_.-]+)[}]',
        "coalesce(" ~ properties ~ "[part[2:]], '${' || part[2:] || '}')"
    ) }}
{%- endmacro %}


{#
    The text is split at its references, whose names keep a mark in front.
    The cut keeps a property that quotes itself from doubling without end.
#}
{% macro expand_references(text, pattern, value_of_part) -%}
    left(list_aggregate(list_transform(
        string_split(
            regexp_replace({{ text }}, '{{ pattern }}', chr(31) || chr(30) || '\1' || chr(31), 'g'),
            chr(31)
        ),
        lambda part: if(starts_with(part, chr(30)), {{ value_of_part }}, part)
    ), 'string_agg', ''), 4000)
{%- endmacro %}


{# With both ends of the subject marked, one search serves every operator. #}
{% macro condition_holds(condition, properties) -%}
    list_contains(list_transform({{ condition }}, lambda alternative: not list_contains(
        list_transform(alternative, lambda test: test.expected = contains(
            chr(2) || lower({{ expand_msbuild('test.subject', properties) }}) || chr(3),
            concat(
                if(test.operator in ('equals', 'startswith'), chr(2), ''),
                lower({{ expand_msbuild('test.operand', properties) }}),
                if(test.operator in ('equals', 'endswith'), chr(3), '')
            )
        )),
        false
    )), true)
{%- endmacro %}


{% macro msbuild_path(root, folder, path) -%}
    {{ join_path(
        "if(" ~ path ~ " like '/%', " ~ root ~ ", " ~ folder ~ ")", "ltrim(" ~ path ~ ", '/')"
    ) }}
{%- endmacro %}


{% macro with_this_directory(text, directory) -%}
    regexp_replace({{ text }}, '(?i)\$\(MSBuildThisFileDirectory\)', {{ directory }}, 'g')
{%- endmacro %}


{% macro evaluate_properties(name, starts) -%}
    select file_id, steps_left, properties from {{ starts }}
    union all
    select
        so_far.file_id,
        so_far.steps_left - 1 as steps_left,
        if(
            {{ property_value('steps.gate', 'so_far.properties') }} = 'open'
            and {{ condition_holds('steps.condition', 'so_far.properties') }},
            {{ property_entry('steps.name', expand_msbuild('steps.value', 'so_far.properties')) }},
            ''
        ) || so_far.properties as properties
    from {{ name }} as so_far
    inner join steps
        on so_far.file_id = steps.project_file_id and so_far.steps_left = steps.steps_left
{%- endmacro %}
