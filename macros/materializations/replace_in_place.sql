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
    {% set existing = load_cached_relation(this) %}
    {% set update = codekb.incremental_update() if existing and existing.is_table %}
    {{ return(run_in_place(
        'table', update or replacement(existing, create_table_as(false, this, compiled_code))
    )) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {{ return(run_in_place(
        'view', replacement(load_cached_relation(this), create_view_as(this, compiled_code))
    )) }}
{% endmaterialization %}


{% macro replacement(existing, creation) %}
    {% if existing %}drop {{ existing.type }} {{ this }};{% endif %}
    {{ creation }}
{% endmacro %}


{% macro run_in_place(type, statements) %}
    {% if pre_hooks %}{{ run_hooks(pre_hooks) }}{% endif %}
    {% call statement('main') %}{{ statements }}{% endcall %}
    {% if post_hooks %}{{ run_hooks(post_hooks) }}{% endif %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type=type)]}) }}
{% endmacro %}
