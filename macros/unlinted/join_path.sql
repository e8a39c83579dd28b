{% macro join_path(folder, relative) -%}
    substr(list_reduce(
        string_split({{ folder }} || '/' || {{ relative }}, '/'),
        lambda _walked, _step: case
            when _step in ('', '.') then _walked
            when _step = '..' then regexp_replace(nullif(_walked, ''), '/[^/]*$', '')
            else _walked || '/' || _step
        end,
        ''
    ), 2)
{%- endmacro %}
