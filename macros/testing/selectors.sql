{# Fills each `{name}` of a template in one pass, so that no value is taken for a placeholder. #}
{% macro filled(template, values) -%}
    format(
        {% for name in values %}replace({% endfor %}{{ template }}
        {%- for name in values %}, '{{ '{' ~ name ~ '}' }}', '{{ '{' ~ loop.index0 ~ '}' }}'){% endfor %}
        {%- for value in values.values() %},
            coalesce({{ value }}, '')
        {%- endfor %}
    )
{%- endmacro %}


{% macro shell_word(text) -%}
    if(
        regexp_full_match({{ text }}, '[\pL\pN_@%+=:,./-]*'),
        {{ text }},
        '''' || replace({{ text }}, '''', '''\''''') || ''''
    )
{%- endmacro %}


{% macro shell_words(texts) -%}
    array_to_string(list_transform({{ texts }}, lambda _word: {{ shell_word('_word') }}), ' ')
{%- endmacro %}


{# A runner's selector or command, for lists of targets and filters. #}
{% macro shell_line(runner, template, targets, filters) -%}
    {%- set joined = "replace(array_to_string(" ~ filters ~ ", chr(1)), chr(1), " ~ runner ~ ".filter_separator)" -%}
    {%- set words = "if(" ~ runner ~ ".filter_separator is null, " ~ filters ~ ", [" ~ joined ~ "])" -%}
    {{ filled(runner ~ '.' ~ template, {'targets': shell_words(targets), 'filters': shell_words(words)}) }}
{%- endmacro %}


{# A regular expression for a block's title, in which a runner may fill in a table's values. #}
{% macro title_pattern(title) -%}
    replace(regexp_replace(
        regexp_replace({{ title }}, '%[a-z#$]|\$\{[^}]*\}|\$[\w.#]+|^-', chr(1), 'g'),
        '[][\\^$.|?*+(){}/]', '\\\0', 'g'
    ), chr(1), '.*')
{%- endmacro %}
