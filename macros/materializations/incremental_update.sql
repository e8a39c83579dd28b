{#
    The statements that bring a table from the last build to this one, or nothing where it must be
    built afresh. docs/incremental.md explains the `changes` database and the `meta` of a model.
#}
{% macro incremental_update() %}
    {% set inputs = codekb.inputs_of_model() %}
    {% set states = {} %}
    {% for name, state in run_query(
        "select name, state from changes.states where name in ('build', '" ~ model.name ~ "', '"
        ~ inputs | join("', '") ~ "') order by rowid"
    ).rows %}
        {% do states.update({name: state}) %}
    {% endfor %}
    {% if 'build' not in states %}{{ return(none) }}{% endif %}

    {% set meta = model.config.meta %}
    {% set changed = [] %}
    {% set unconfined = [] %}
    {% for name in inputs if states.get(name) != 'same' %}
        {% do changed.append(name) %}
        {% if states.get(name) != 'changed' or not (
            name.startswith('raw.') or name in meta.get('by_file', []) or name in meta.get('reach', {})
        ) %}
            {% do unconfined.append(name) %}
        {% endif %}
    {% endfor %}

    {% if not changed and model.name not in states %}
        insert into changes.states values ('{{ model.name }}', 'same')
    {% elif meta.get('by_file') and not unconfined %}
        {{ codekb.update_by_file(inputs, changed) }}
    {% elif model.access == 'public' or not meta.get('is_compared', true) %}
        {# Comparing would cost more than it spares the few models that read this one. #}
        {{ return(none) }}
    {% else %}
        {% set before = model.name ~ '__before' %}
        drop table if exists {{ before }};
        alter table {{ this }} rename to {{ before }};
        {{ create_table_as(false, this, compiled_code) }}
        {{ codekb.record_changes(before, this) }}
        drop table {{ before }}
    {% endif %}
{% endmacro %}


{# What the model reads, itself or through ephemeral models, by name. Seeds never change. #}
{% macro inputs_of_model() %}
    {% set inputs = {} %}
    {% for reader in [model.unique_id] + model.extra_ctes | map(attribute='id') | list %}
        {% for id in graph.nodes[reader].depends_on.nodes %}
            {% if id in graph.sources %}
                {% do inputs.update({'raw.' ~ graph.sources[id].name: graph.sources[id]}) %}
            {% elif graph.nodes[id].config.materialized not in ('ephemeral', 'seed') %}
                {% do inputs.update({graph.nodes[id].name: graph.nodes[id]}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{# The model's own query, run on the affected files' share of its inputs. #}
{% macro update_by_file(inputs, changed) %}
    {% set meta = model.config.meta %}
    create temporary table affected as
    select file_id from changes.edited
    {% for name in changed %}
        {% if name in meta.by_file %}
            union select {{ codekb.file_of_row(inputs[name]) }} from changes.{{ name }}
        {% elif name in meta.get('reach', {}) %}
            union ({{ meta.reach[name] }})
        {% endif %}
    {% endfor %};

    {% set query = namespace(text=compiled_code) %}
    {% for name in meta.by_file %}
        create temporary table affected_{{ name }} as {{ codekb.affected_rows(inputs[name]) }};
        {% set query.text = query.text | replace(inputs[name].relation_name, 'affected_' ~ name) %}
    {% endfor %}
    create temporary table fresh as ({{ query.text }}
    );
    {{ codekb.record_changes('(' ~ codekb.affected_rows(model) ~ ')', 'fresh') }}
    delete from {{ this }} where {{ codekb.file_of_row(model) }} in (from affected);
    insert into {{ this }} from fresh
{% endmacro %}


{% macro affected_rows(node) -%}
    from {{ node.relation_name }} where {{ codekb.file_of_row(node) }} in (from affected)
{%- endmacro %}


{% macro file_of_row(node) -%}
    {%- set key = node.config.meta.get('file_in') -%}
    {{ codekb.file_of(key) if key else 'file_id' }}
{%- endmacro %}


{# Keep the rows that one side has more often than the other. #}
{% macro record_changes(before, after) %}
    {% set unwatched = model.config.meta.get('unwatched') %}
    {% set columns = '* exclude (' ~ unwatched ~ ')' if unwatched else '*' %}
    create table changes.{{ model.name }} as
    select * exclude (side), sum(side) as change from (
        select {{ columns }}, -1 as side from {{ before }}
        union all
        select {{ columns }}, 1 as side from {{ after }}
    )
    group by all
    having change != 0;

    insert into changes.states
    select '{{ model.name }}', if(count(*) > 0, 'changed', 'same') from changes.{{ model.name }};
{% endmacro %}
