{{ config(materialized='table_function', parameters=['removed']) }}

with gone as materialized (
    {{ removed_rows() }}
),

-- The types and models on which a removed member could be named.
receivers as materialized (
    select name, unnest([owners[1], model]) as receiver from gone
    union
    select heirs.name, nodes.short_name as receiver
    from {{ ref('former_owners') }}(removed) as heirs
    inner join {{ ref('kb_nodes') }} as nodes on heirs.id = nodes.id
    where heirs.is_heir
    union
    select gone.name, classes.model as receiver
    from gone
    inner join {{ ref('odoo_classes') }} as classes on gone.model = classes.class_model
),

by_failure as materialized (
    select unresolved.*, gone.name as gone_name, len(gone.owners) > 0 as is_member
    from {{ ref('kb_unresolved') }} as unresolved
    inner join gone on lower(unresolved.failed_at) = lower(gone.name)
    -- SQL takes a name in any letter case.
    where (unresolved.failed_at = gone.name or gone.family is null) and unresolved.sought_in is null
),

-- A member is not the library that a file imports under its name.
libraries as (
    select repo, path, failed_at from by_failure
    where type = 'IMPORTS' and reason = 'external' and is_member
),

by_name as (
    select unresolved.node_id, gone.name
    from {{ ref('kb_unresolved') }} as unresolved
    inner join gone on unresolved.name = gone.name and gone.kind != 'module'
    where
        unresolved.reason in ('missing', 'ambiguous')
        -- An extension is called on a type that need not be in the graph.
        or gone.kind = 'extension'
        or exists (
            from receivers
            where receivers.name = gone.name and receivers.receiver in unresolved.sought_in
        )
)

select by_failure.node_id as id, by_failure.gone_name as name
from by_failure
anti join libraries
    on
        by_failure.repo = libraries.repo and by_failure.path = libraries.path
        and by_failure.failed_at = libraries.failed_at and by_failure.is_member
union
select node_id as id, name from by_name
