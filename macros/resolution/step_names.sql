{#
    Every step of an expression is a lookup of a name in an owner, in `int_transitions`. Member
    access looks up the member's name. The other steps look up these, which no member can have.
#}

{% macro itself_step() -%}''{%- endmacro %}


{% macro call_step() -%}'()'{%- endmacro %}


{% macro parameter_step(position) -%}
    '(' || {{ position }} || ')'
{%- endmacro %}


{% macro expected_step(position_or_keyword) -%}
    '=' || {{ position_or_keyword }}
{%- endmacro %}


{# The keyword of an argument that goes to the last parameter, as a trailing closure does. #}
{% macro last_parameter() -%}'{}'{%- endmacro %}


{% macro any_owner() -%}0{%- endmacro %}
