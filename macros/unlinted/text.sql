{# DuckDB copies a whole string for each slice of it, so a large text is cut from its pages. #}

{% macro page_bytes() %}8192{% endmacro %}


{# For the same reason, the pages are cut from blocks. #}
{% macro pages_of(content) -%}
    {%- set block = 16 * page_bytes() | int -%}
    case when strlen({{ content }}) > 4 * {{ page_bytes() }} then flatten(list_transform(
        {{ pieces_of('encode(' ~ content ~ ')', block) }},
        lambda _block: {{ pieces_of('_block', page_bytes()) }}
    )) end
{%- endmacro %}


{% macro pieces_of(bytes, size) -%}
    list_transform(
        range(0, octet_length({{ bytes }}), {{ size }}),
        lambda _start: {{ bytes }}[_start + 1:_start + {{ size }}]
    )
{%- endmacro %}


{% macro cut_text(text, text_start, text_end) -%}
    {%- set first = '(' ~ text_start ~ ' // ' ~ page_bytes() ~ ')' -%}
    {%- set last = '((' ~ text_end ~ ' - 1) // ' ~ page_bytes() ~ ')' -%}
    {%- set skipped = first ~ ' * ' ~ page_bytes() -%}
    {%- set stretch = '[' ~ text_start ~ ' - ' ~ skipped ~ ' + 1:' ~ text_end ~ ' - ' ~ skipped ~ ']' -%}
    decode(case
        when {{ text_end }} - {{ text_start }} = strlen({{ text }}.content)
            then encode({{ text }}.content)
        when {{ text }}.pages is null
            then encode({{ text }}.content)[{{ text_start }} + 1:{{ text_end }}]
        when {{ text_end }} <= {{ text_start }} then ''::blob
        when {{ last }} = {{ first }} then {{ text }}.pages[{{ first }} + 1]{{ stretch }}
        else list_reduce(
            list_transform(
                range({{ first }}, {{ last }} + 1), lambda _page: {{ text }}.pages[_page + 1]
            ),
            lambda _head, _tail: _head || _tail
        ){{ stretch }}
    end)
{%- endmacro %}
