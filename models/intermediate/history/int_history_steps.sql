{{ config(materialized='table') }}

with changes as (
    select * from {{ ref('int_history_changes') }}
),

items as (
    select * from {{ ref('int_history_items') }}
),

-- What a changed file holds on both sides is most of it, and needs no pairing.
differing as (
    select
        changes.* exclude (first_position),
        items.* exclude (repo, path, file_name)
    from changes
    inner join items
        on
            changes.repo = items.repo
            and changes.path = items.path
            and changes.first_position = items.first_position
    qualify count(*) over (partition by changes.parent, changes.position, items.state_key) = 1
),

by_name as (
    {{ paired_by_name('differing', 'repo, parent, position') }}
),

-- Texts are cut only where a file both lost and gained a symbol of one kind and length.
left_over as (
    select
        *,
        line_end - line_start as line_count
    from by_name
    where pair_key is null and type = 'Symbol'
    qualify count(distinct is_old) over (
        partition by repo, parent, position, file_pair, kind, line_count
    ) = 2
),

with_texts as (
    select
        left_over.*,
        decode(encode(texts.content)[left_over.text_start + 1:left_over.text_end]) as content
    from left_over
    inner join {{ ref('stg_texts') }} as texts on left_over.blob_key = texts.blob_key
),

renames as (
    {{ paired_by_text('with_texts', 'repo, parent, position') }}
)

select
    by_name.repo,
    by_name.parent,
    by_name.position,
    any_value(by_name.state_key) filter (by_name.is_old) as old_key,
    any_value(by_name.state_key) filter (not by_name.is_old) as new_key
from by_name
left join renames
    on
        by_name.repo = renames.repo
        and by_name.parent = renames.parent
        and by_name.position = renames.position
        and by_name.state_key = renames.state_key
group by
    by_name.repo,
    by_name.parent,
    by_name.position,
    coalesce(by_name.pair_key, renames.rename_key, by_name.state_key)
