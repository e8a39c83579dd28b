{#
    What it costs to pass an argument of one type to a parameter of another. The overload with
    the lowest sum wins, so the order is that in which compilers prefer conversions.
    `conversion_cost` says when each applies.
#}
{% macro cost_of(conversion) -%}
    {%- set costs = {
        'identity': 0,
        'to_typedef': 0.02,
        'to_reified_type_parameter': 1,
        'to_nearest_base': 2,
        'null_to_reference': 20,
        'to_furthest_base': 27,
        'to_erased_type_parameter': 30,
        'user_defined': 35,
        'from_any_type': 35,
        'literal_to_integer': 38,
        'to_object': 40,
        'unboxing': 45,
        'between_function_types': 50,
        'to_possible_base': 60,
        'to_unlikely_base': 61,
        'literal_to_enum': 70,
        'unsolved_type_parameter': 80,
        'unknown_result': 90,
        'result_discarded': 100,
        'between_primitive_and_unknown': 500,
        'mismatch': 1000,
    } -%}
    {#- Adding to it makes a misspelt name an error, where it would print as nothing. -#}
    {{ costs[conversion] + 0 }}
{%- endmacro %}
