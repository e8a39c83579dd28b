{{ config(materialized='table', meta={'by_key': [
    'stg_code_files', 'stg_symbols', 'stg_code_expressions', 'stg_code_paths', 'int_definitions',
]}) }}

with families as (
    select * from {{ ref('language_families') }}
),

reflective as (
    select
        family,
        trim(written, '.()') as name,
        starts_with(written, '.') as only_types,
        ends_with(written, '()') as only_bare
    from (
        select family, unnest(string_split(reflective_names, ' ')) as written from families
    ) as listed
),

names as (
    select file_id, family, names[1] as name, 'bare' as form from {{ ref('stg_code_paths') }}
    union all
    select file_id, family, name, 'member' as form from {{ ref('stg_code_expressions') }}
    union all
    select file_id, family, name, if(parent_role = 'file', 'top', 'member') as form
    from {{ ref('int_definitions') }}
),

-- What a macro declares inside a function stays there.
macros as (
    select expressions.file_id
    from {{ ref('stg_code_expressions') }} as expressions
    inner join families
        on expressions.family = families.family and expressions.spaces = families.macro_spaces
    inner join {{ ref('stg_code_mentions') }} as mentions
        on expressions.expression_id = mentions.expression_id
    left join {{ ref('stg_symbols') }} as symbols
        on mentions.file_id = symbols.file_id and mentions.symbol = symbols.symbol
    where coalesce(symbols.kind, 'module') in ('module', 'impl', 'trait')
),

reasons as (
    select names.file_id, reflective.only_types and names.form != 'top' as only_types
    from names
    inner join reflective on names.family = reflective.family and names.name = reflective.name
    where names.form = 'bare' or not reflective.only_bare
    union
    select file_id, false as only_types from macros
    union
    -- Where the parser gave up, declarations were lost and other text was taken for names.
    select files.file_id, false as only_types
    from {{ ref('stg_code_files') }} as files
    semi join {{ ref('stg_problems') }} as problems
        on
            files.blob_key = problems.blob_key
            and regexp_matches(problems.reason, '^(syntax error|nested more)')
)

select file_id, bool_and(only_types) as only_types from reasons
group by file_id
