{% macro extract_facts() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% set built_for = codekb.string_literal(
            [project_name, target.profile_name, target.name] | join('.')
        ) %}
        {# Another project may keep the tables in schemas where the hook would not find them. #}
        {% set afresh = 'true' if flags.FULL_REFRESH or project_name != 'codekb' else 'false' %}
        {# An error here ends the run. One in the hook's own SQL would let the models run. #}
        {% do run_query('select * from range(codekb_extract(' ~ built_for ~ ', ' ~ afresh ~ '))') %}
    {% endif %}
{% endmacro %}
