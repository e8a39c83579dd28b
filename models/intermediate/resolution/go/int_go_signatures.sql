{%- set max_alias_depth = 6 -%}

with recursive names as materialized (
    select * from {{ ref('int_go_type_names') }}
),

methods as (
    select * from {{ ref('stg_go_methods') }}
),

aliases as materialized (
    select * from {{ ref('stg_go_aliases') }}
),

-- A piece is a word and the name after it. An alias's name gives way to the pieces of its target.
pieces as (
    select
        definition_id,
        name,
        [generate_subscripts(words, 1)] as position,
        unnest(words) as word,
        unnest(path_ids) as path_id
    from methods
    union all
    select
        pieces.definition_id,
        pieces.name,
        list_append(pieces.position, generate_subscripts(aliases.words, 1)) as position,
        unnest(aliases.words) as word,
        unnest(aliases.path_ids) as path_id
    from pieces
    inner join names on pieces.path_id = names.path_id
    inner join aliases on names.entity_id = aliases.definition_id
    where len(pieces.position) <= {{ max_alias_depth }}
),

signatures as (
    select
        pieces.definition_id,
        pieces.name,
        string_agg(
            concat(pieces.word, if(aliases.definition_id is null, names.identity, null)),
            '' order by pieces.position
        ) as signature,
        bool_or(names.is_found and aliases.definition_id is null) as is_of_graph
    from (select distinct * from pieces) as pieces
    left join names on pieces.path_id = names.path_id
    left join aliases on names.entity_id = aliases.definition_id
    group by pieces.definition_id, pieces.name
)

select distinct
    methods.definition_id,
    methods.origin,
    -- The methods of an outside type are unknown, so only embedding it is sure to meet them.
    if(methods.origin = 'embedded', signatures.signature, methods.name) as name,
    -- An unexported name is another name in each package.
    concat_ws(
        ' ',
        signatures.signature,
        if(
            methods.origin = 'embedded' or regexp_matches(methods.name, '^\p{Lu}'),
            null,
            files.package_module
        )
    ) as signature
from methods
inner join signatures
    on methods.definition_id = signatures.definition_id and methods.name = signatures.name
inner join {{ ref('int_go_modules') }} as files on methods.file_id = files.file_id
where methods.origin != 'embedded' or not signatures.is_of_graph
