{{ config(materialized='table', meta={
    'reach': {
        'stg_code_definitions': whole_if('is_partial or file_id in (select file_id from int_partial_types)'),
        'stg_symbols': whole_if('file_id in (select file_id from int_partial_types)'),
    },
}) }}

with definitions as (
    select * from {{ ref('stg_code_definitions') }}
),

symbols as (
    select * from {{ ref('stg_symbols') }}
),

-- A class that is named after its file has its other part in the file of its name and one more
-- extension, as `Cart.razor` has in `Cart.razor.cs`.
behind as (
    select repo, regexp_replace(path, '\.\w+$', '') as path, name, min(namespace) as namespace
    from symbols
    where list_contains(modifiers, 'partial')
    group by all
),

-- Parts belong together if they have one project, full name and number of type parameters. A name
-- that repeats within a file has a suffix such as `#2`, which is dropped.
parts as (
    select
        definitions.file_id,
        definitions.definition_id,
        roots.source_root,
        files.path,
        definitions.preference,
        hash(
            files.repo,
            files.family,
            roots.project_set,
            coalesce(
                definitions.namespace,
                concat_ws(
                    '.',
                    if(
                        definitions.name = '<file>',
                        coalesce(behind.namespace, symbols.path),
                        symbols.namespace
                    ),
                    regexp_replace(symbols.name, '#\d+', '', 'g')
                )
            ),
            definitions.type_arity
        ) as type_key
    from definitions
    inner join {{ ref('stg_code_files') }} as files on definitions.file_id = files.file_id
    left join {{ ref('int_source_roots') }} as roots on definitions.file_id = roots.file_id
    left join symbols
        on definitions.file_id = symbols.file_id and definitions.symbol = symbols.symbol
    left join behind
        on symbols.repo = behind.repo and symbols.path = behind.path and symbols.name = behind.name
    where definitions.is_partial and definitions.role = 'type'
),

-- One program cannot declare a member twice. Parts that do are copies in separate programs, as
-- samples often are, and are joined only within a source root.
copied as (
    select parts.type_key
    from parts
    inner join definitions as members on parts.definition_id = members.parent_id
    inner join symbols on members.file_id = symbols.file_id and members.symbol = symbols.symbol
    where not members.is_partial and members.preference = 0
    group by parts.type_key, symbols.name
    having count(distinct parts.source_root) > 1
)

select
    file_id,
    definition_id,
    first_value(definition_id) over (
        partition by
            type_key, if(type_key in (select copied.type_key from copied), source_root, null)
        order by preference, path, definition_id
    ) as first_part_id
from parts
