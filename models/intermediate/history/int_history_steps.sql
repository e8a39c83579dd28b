{{ config(materialized='table') }}

{#- Each round pairs an old item with a new one where they alone share these columns. -#}
{% set rounds = [
    'file_pair, stem, hash',
    'file_pair, inner_name',
    'file_pair, stem',
    'bare_name, kind, hash',
    'file_name, inner_name, kind',
] %}

with changes as (
    select * from {{ ref('int_history_changes') }}
),

items as (
    select * from {{ ref('int_history_items') }}
),

-- What a changed file holds on both sides is most of it, and needs no pairing.
differing as (
    select
        changes.* exclude (path, first_position),
        items.type,
        items.kind,
        items.hash,
        items.state_key,
        if(items.type = 'File', items.path, items.file_name) as file_name,
        if(items.type = 'File', '', items.name) as inner_name,
        if(items.type = 'File', '', items.short_name) as bare_name
    from changes
    inner join items
        on
            changes.repo = items.repo
            and changes.path = items.path
            and changes.first_position = items.first_position
    qualify count(*) over (partition by changes.parent, changes.position, items.state_key) = 1
),

-- A name changes with an overload's parameters, and with its place among namesakes.
round_0 as (
    select
        *,
        regexp_replace(inner_name, '\([^.]*\)|\(.*\)|#\d+', '', 'g') as stem,
        null::ubigint as partner
    from differing
),

{% for columns in rounds %}
    round_{{ loop.index }} as (
        select
            * replace (
                coalesce(partner, if(
                    count(*) over alike = 2 and count(*) filter (is_old) over alike = 1,
                    min(state_key) over alike,
                    null
                )) as partner
            )
        from round_{{ loop.index0 }}
        window alike as (partition by repo, parent, position, type, partner, {{ columns }})
    ){{ ',' if not loop.last }}
{% endfor %}

select
    repo,
    parent,
    position,
    any_value(state_key) filter (is_old) as old_key,
    any_value(state_key) filter (not is_old) as new_key
from round_{{ rounds | length }}
group by repo, parent, position, coalesce(partner, state_key)
