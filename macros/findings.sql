{# What is wrong with a call's arguments for one signature, in words, or null if they fit. #}
{% macro misfit(call, signature) -%}
    if(
        {{ call }}.may_pass_receiver
        and {{ signature }}.has_receiver
        and {{ misfit_of(call ~ '.positional_count - 1', call ~ '.keywords', signature) }} is null,
        null,
        {{ misfit_of(call ~ '.positional_count', call ~ '.keywords', signature) }}
    )
{%- endmacro %}


{% macro misfit_of(count, keywords, signature) -%}
    coalesce(
        if(
            {{ count }} > len({{ signature }}.positional) and not {{ signature }}.is_variadic,
            'too many arguments',
            null
        ),
        'the unknown argument `' || list_filter(
            {{ keywords }},
            lambda _name: not ({{ signature }}.takes_any_keyword or _name in {{ signature }}.keywords)
        )[1] || '`',
        'two values for `' || list_filter(
            list_slice({{ signature }}.positional, 1, greatest({{ count }}, 0)),
            lambda _name: _name in {{ keywords }} and _name in {{ signature }}.keywords
        )[1] || '`',
        replace('no value for `' || list_filter(
            list_slice(
                {{ signature }}.positional, greatest({{ count }}, 0) + 1, {{ signature }}.required
            )
            || {{ signature }}.required_keywords,
            lambda _name: _name not in {{ keywords }}
        )[1] || '`', 'no value for ``', 'too few arguments')
    )
{%- endmacro %}


{# The kinds of symbol that can be dead code. A constant may be a setting that a framework reads. #}
{% macro unused_kinds() -%}
    'function', 'method', 'class', 'enum', 'interface', 'record', 'struct', 'trait', 'type'
{%- endmacro %}
