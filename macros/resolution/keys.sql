{% macro file_hash(text) -%}
    {#- 34 bits, and 4 that are spare. The lowest ids are left for the libraries' stubs. -#}
    (((md5_number_lower({{ text }}) % ((1::bigint << 34) - 64))::bigint + 64) << 4)
{%- endmacro %}


{% macro file_key(file_id) -%}
    ({{ file_id }}::bigint << 24)
{%- endmacro %}


{% macro file_of(key) -%}
    (abs({{ key }}) >> 24)
{%- endmacro %}


{% macro named_key(name) -%}
    ((hash({{ name }}) >> 2)::bigint | (1::bigint << 62))
{%- endmacro %}


{% macro specifier_key(file_id, specifier) -%}
    hash({{ file_id }}::bigint, {{ specifier }})
{%- endmacro %}


{% macro library_key(family, name) -%}
    {{ named_key("'library:' || " ~ family ~ " || ':' || " ~ name) }}
{%- endmacro %}


{% macro namespace_module(repo, family, full_name) -%}
    concat_ws(':', 'namespace', {{ family }}, {{ repo }}, {{ full_name }})
{%- endmacro %}


{% macro library_module(family) -%}
    {{ named_key("'library:' || " ~ family) }}
{%- endmacro %}


{% macro namespace_key(repo, family, full_name) -%}
    {{ named_key(namespace_module(repo, family, full_name)) }}
{%- endmacro %}


{% macro ambiguous_name() -%}'ambiguous'{%- endmacro %}


{% macro ambiguous_id() -%}
    {{ named_key(ambiguous_name()) }}
{%- endmacro %}


{% macro max_overloads() -%}250{%- endmacro %}


{% macro type_space() -%}1{%- endmacro %}


{% macro instance_space() -%}16{%- endmacro %}


{% macro static_space() -%}32{%- endmacro %}


{% macro accessor_spaces() -%}192{%- endmacro %}


{% macro all_spaces() -%}63{%- endmacro %}
