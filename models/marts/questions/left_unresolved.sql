{{ config(materialized='table_function', parameters=['removed']) }}

with gone as materialized (
    {{ removed_rows() }}
),

classes as (
    {{ given_rows('model_classes') }}
),

heirs as materialized (
    select name, id from {{ ref('former_owners') }}(removed)
    where is_heir
),

-- The types and models on which a removed member could be named.
receivers as materialized (
    select name, unnest([owners[1], model]) as receiver from gone
    union
    select heirs.name, nodes.short_name as receiver
    from heirs
    inner join {{ ref('kb_nodes') }} as nodes on heirs.id = nodes.id
    union
    select gone.name, classes.model as receiver
    from gone
    inner join classes on gone.model = classes.class_model
),

-- The files that hold or name such a type. Only there can a bare name or a patch inherit from it.
files_in_touch as materialized (
    select heirs.name, sources.repo, sources.path
    from heirs
    inner join {{ ref('kb_edges') }} as edges on heirs.id = edges.dst_id
    inner join {{ ref('kb_nodes') }} as sources on edges.src_id = sources.id
    union
    select heirs.name, nodes.repo, nodes.path
    from heirs
    inner join {{ ref('kb_nodes') }} as nodes on heirs.id = nodes.id
    union
    select gone.name, unresolved.repo, unresolved.path
    from gone
    inner join {{ ref('kb_unresolved') }} as unresolved on gone.owners[1] = unresolved.name
),

by_failure as materialized (
    select
        unresolved.*, gone.name as gone_name, gone.kind, len(gone.owners) > 0 as is_member,
        languages.family is not null as is_in_code,
        bool_or(unresolved.type in ('IMPORTS', 'DEPENDS_ON')) over same_name as is_imported,
        (gone.name, unresolved.repo, unresolved.path) in (
            select (files.name, files.repo, files.path) from files_in_touch as files
        ) as is_in_touch
    from {{ ref('kb_unresolved') }} as unresolved
    inner join gone on lower(unresolved.failed_at) = lower(gone.name)
    inner join {{ ref('kb_nodes') }} as users on unresolved.node_id = users.id
    left join {{ ref('kb_languages') }} as languages
        on users.repo = languages.repo and users.language = languages.language
    -- SQL takes a name in any letter case.
    where (unresolved.failed_at = gone.name or gone.family is null) and unresolved.sought_in is null
    window same_name as (partition by unresolved.repo, unresolved.path, unresolved.failed_at)
),

by_name as (
    select unresolved.node_id, gone.name
    from {{ ref('kb_unresolved') }} as unresolved
    inner join gone on unresolved.name = gone.name and gone.kind != 'module'
    where
        unresolved.reason in ('missing', 'ambiguous')
        -- An extension is called on a type that need not be in the graph.
        or gone.kind = 'extension'
        or (
            list_contains(unresolved.sought_in, '')
            and (gone.name, unresolved.repo, unresolved.path) in (
                select (files.name, files.repo, files.path) from files_in_touch as files
            )
        )
        or exists (
            from receivers
            where receivers.name = gone.name and list_contains(unresolved.sought_in, receiver)
        )
)

select node_id as id, gone_name as name
from by_failure
where
    -- A library's name may be spelled like the member.
    (not is_member or reason != 'external' or (is_in_touch and not is_imported))
    -- Files and folders have common names, and code that uses one imports it or spells it whole.
    and (
        kind != 'module' or is_imported or reason = 'missing' or not is_in_code
        or contains(gone_name, '.')
    )
union
select node_id as id, name from by_name
