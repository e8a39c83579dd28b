{{ config(materialized='table') }}

with items as (
    select * from {{ ref('int_history_items') }}
),

lineages as (
    select * from {{ ref('int_history_lineages') }}
),

commits as (
    select * from {{ ref('stg_commits') }}
),

-- The same text of the same thing is one state, wherever and however often it stood.
grouped as (
    select
        items.*,
        lineages.lineage_id,
        bool_or(items.is_live) over same_text as equals_live,
        first_value(items.path) over same_text as first_path,
        first_value(items.name || '@' || commits.short_id) over same_text as past_name,
        row_number() over same_text = 1 as is_first
    from items
    inner join lineages on items.state_key = lineages.state_key
    inner join commits on items.repo = commits.repo and items.first_position = commits.position
    window same_text as (
        partition by lineages.lineage_id, items.hash
        order by items.first_position, items.path, items.name
        rows between unbounded preceding and unbounded following
    )
)

select
    * exclude (first_path),
    case
        when equals_live then lineage_id
        when type != 'Section'
            then {{ node_id('repo', "type || 'Version'", 'first_path', 'past_name') }}
    end as node_id
from grouped
