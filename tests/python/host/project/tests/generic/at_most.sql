{% test at_most(model, column_name, most) %}
    select layer, {{ column_name }} from {{ model }} where {{ column_name }} > {{ most }}
{% endtest %}
