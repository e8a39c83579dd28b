{#
    The rows of `table` whose `column` is among `ids`, a query with the column `id`. DuckDB takes an
    unnested list for one row, so it hashes the ids and only probes the table.
#}
{% macro rows_at(table, column, ids) -%}
    select _rows.*
    from {{ table }} as _rows
    inner join (select unnest(list(distinct id)) as id from ({{ ids }})) as _ids
        on _rows.{{ column }} = _ids.id
{%- endmacro %}
