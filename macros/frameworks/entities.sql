{# A table's or a column's name as `sql_definitions` has it, with no quotes and no schema. #}
{% macro unquoted_name(name) -%}
    lower(string_split(regexp_replace({{ name }}, '["`\[\]]', '', 'g'), '.')[-1])
{%- endmacro %}


{# The same for `OrderLine` and for `order_line`. The name is in lower case already. #}
{% macro loose_name(name) -%}
    replace({{ name }}, '_', '')
{%- endmacro %}


{# The English plural, by the rules that most names of tables follow. #}
{% macro plural(name) -%}
    {{ replaced(name ~ " || 's'", [
        ('([^aeiou])ys$', '\\1ies'),
        ('(ss|us|as|x|ch|sh)s$', '\\1es'),
        ('iss$', 'es'),
        ('([^s])ss$', '\\1s'),
        ('([Pp])ersons$', '\\1eople'),
        ('([Cc]hild)s$', '\\1ren'),
    ]) }}
{%- endmacro %}
