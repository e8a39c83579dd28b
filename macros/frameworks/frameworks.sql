{# Stands for a piece of a string that cannot be read. #}
{% macro hole() -%}'{}'{%- endmacro %}


{#
    A `reach` for a large input, such as `int_definitions`, of a model that has no rows unless some
    rule on the topic has a use.
#}
{% macro if_any_use(topic) -%}
    select 1 from int_framework_uses where topic = '{{ topic }}' limit 1
{%- endmacro %}
