{#
    dbt builds a relation under another name and swaps it in, so that readers never miss it. Nobody
    reads the work database during a build, and the swap costs more than most of the queries.
#}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if model.language == 'python' %}
        {# dbt runs Python only from the materialization itself. #}
        {% do run_query('drop table if exists ' ~ this) %}
        {% call statement('main', language='python') -%}
            {{- create_table_as(false, this, compiled_code, 'python') }}
        {%- endcall %}
        {{ return({'relations': [this.incorporate(type='table')]}) }}
    {% endif %}
    {{ return(replace_in_place('table', create_table_as(false, this, compiled_code))) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {{ return(replace_in_place('view', create_view_as(this, compiled_code))) }}
{% endmaterialization %}


{% macro replace_in_place(type, creation) %}
    {% set existing = load_cached_relation(this) %}
    {% if pre_hooks %}{{ run_hooks(pre_hooks) }}{% endif %}
    {% call statement('main') %}
        {% if existing %}drop {{ existing.type }} {{ this }};{% endif %}
        {{ creation }}
    {% endcall %}
    {% if post_hooks %}{{ run_hooks(post_hooks) }}{% endif %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type=type)]}) }}
{% endmacro %}
