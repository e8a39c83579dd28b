{{ config(materialized='table_function', parameters=['sides']) }}

with given as (
    select
        unnest(from_json(sides, '[{
            "repo": "text", "is_old": "bool", "file_pair": "text", "type": "text", "kind": "text",
            "path": "text", "name": "text", "short_name": "text", "parent": "text", "line": "int",
            "signature": "text", "hash": "text", "own_hash": "text", "content": "text"
        }]'), recursive := true)
),

items as (
    select
        *,
        hash(repo, is_old, type, path, name) as state_key,
        len(string_split(content, chr(10))) as line_count
    from given
),

by_name as (
    {{ paired_by_name('items', 'repo') }}
),

left_over as (
    select * from by_name
    where pair_key is null and type = 'Symbol'
),

renames as (
    {{ paired_by_text('left_over', 'repo') }}
),

keyed as (
    select
        by_name.*,
        coalesce(by_name.pair_key, renames.rename_key, by_name.state_key) as thing
    from by_name
    left join renames on by_name.state_key = renames.state_key
),

older as (
    select * from keyed
    where is_old
),

newer as (
    select * from keyed
    where not is_old
),

pairs as (
    select
        case
            when older.name is null then 'added'
            when newer.name is null then 'removed'
            when older.type = 'File' and older.path != newer.path then 'moved'
            when older.short_name != newer.short_name then 'renamed'
            when older.signature != newer.signature then 'signature changed'
            when older.own_hash != newer.own_hash then 'changed'
            else 'moved'
        end as change,
        {% for column in ['repo', 'type', 'kind', 'path', 'name', 'short_name', 'parent', 'line'] %}
            if(newer.name is null, older.{{ column }}, newer.{{ column }}) as {{ column }},
        {% endfor %}
        older.path as old_path,
        older.name as old_name,
        older.signature as old_signature,
        newer.signature
    from older
    full join newer on older.thing = newer.thing
),

-- A member that only went along with its class or file is no change of its own.
own_changes as (
    select pairs.*
    from pairs
    anti join pairs as owners
        on
            pairs.repo = owners.repo
            and pairs.path = owners.path
            and pairs.type != 'File'
            and if(pairs.parent is null, owners.type = 'File', pairs.parent = owners.name)
            and if(
                pairs.change in ('added', 'removed'),
                pairs.change = owners.change and owners.type != 'File',
                (
                    pairs.change = 'moved'
                    or (pairs.change = 'renamed' and pairs.kind = 'constructor')
                )
                and (owners.path != owners.old_path or owners.name != owners.old_name)
            )
)

select
    own_changes.change,
    coalesce(nodes.id, files.id) as id,
    own_changes.* exclude (change, parent, short_name)
from own_changes
-- A data file does not say which module an id starts with.
left join {{ ref('kb_nodes') }} as nodes
    on
        own_changes.repo = nodes.repo
        and own_changes.type = nodes.type
        and own_changes.path = nodes.path
        and own_changes.change != 'removed'
        and own_changes.short_name = nodes.short_name
        and (
            own_changes.type in ({{ given_values('prefixed_kinds') }})
            or own_changes.name = nodes.name
        )
-- A demo record has no node, so its file stands for it.
left join {{ ref('kb_nodes') }} as files
    on
        own_changes.repo = files.repo
        and own_changes.path = files.path
        and files.type = 'File'
        and own_changes.type in ({{ given_values('prefixed_kinds') }})
        and own_changes.change != 'removed'
order by own_changes.repo, own_changes.path, own_changes.line, own_changes.name
