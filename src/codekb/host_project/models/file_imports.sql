-- One row per file and a file that it imports. Being public, it is published with the graph.
{{ config(materialized='view', access='public') }}

select
    importers.path as importer,
    imported.path as imported
from {{ ref('codekb', 'kb_edges') }} as edges
inner join {{ ref('codekb', 'kb_nodes') }} as importers on edges.src_id = importers.id
inner join {{ ref('codekb', 'kb_nodes') }} as imported on edges.dst_id = imported.id
where edges.type = 'IMPORTS'
