{# DuckDB copies a whole string for each slice of it, so a large text is cut from its pages. #}

{% macro page_bytes() %}32768{% endmacro %}


{% macro pages_of(content) -%}
    case when strlen({{ content }}) > 8 * {{ page_bytes() }} then list_transform(
        range(0, strlen({{ content }}) + 1, {{ page_bytes() }}),
        lambda _start: encode({{ content }})[_start + 1:_start + {{ page_bytes() }}]
    ) end
{%- endmacro %}


{% macro cut_text(text, text_start, text_end) -%}
    {%- set first = '(' ~ text_start ~ ' // ' ~ page_bytes() ~ ')' -%}
    {%- set skipped = first ~ ' * ' ~ page_bytes() -%}
    decode(if(
        {{ text }}.pages is null,
        encode({{ text }}.content)[{{ text_start }} + 1:{{ text_end }}],
        list_reduce(
            list_transform(
                range({{ first }}, greatest({{ text_end }} // {{ page_bytes() }}, {{ first }}) + 1),
                lambda _page: {{ text }}.pages[_page + 1]
            ),
            lambda _head, _tail: _head || _tail
        )[{{ text_start }} - {{ skipped }} + 1:greatest({{ text_end }} - {{ skipped }}, 0)]
    ))
{%- endmacro %}
