{#
    One name can mean a type, a value and a function at once, so names live in separate spaces.
    A column called `spaces` is a mask: where a definition lies, or where a use looks. The bits
    are those of `codekb_extract.subjects.code.tables`:

        1 type    2 value    4 call    8 macro    16 instance    32 static    64 write    128 delete
#}

{% macro type_space() -%}1{%- endmacro %}


{% macro call_space() -%}4{%- endmacro %}


{% macro instance_space() -%}16{%- endmacro %}


{% macro static_space() -%}32{%- endmacro %}


{% macro accessor_spaces() -%}192{%- endmacro %}


{% macro all_spaces() -%}63{%- endmacro %}


{% macro in_space(mask, space, but_not=none) -%}
    {%- if but_not -%}
        {{ mask }} & ({{ space }} | {{ but_not }}) = {{ space }}
    {%- else -%}
        {{ mask }} & {{ space }} > 0
    {%- endif -%}
{%- endmacro %}
