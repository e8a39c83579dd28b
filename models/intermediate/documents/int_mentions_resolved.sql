with sections as (
    select * from {{ ref('int_sections') }}
),

mentions as (
    select * from {{ ref('stg_mentions') }}
),

symbols as (
    select * from {{ ref('int_mentionable_symbols') }}
),

placed as (
    select
        sections.repo,
        sections.section_id,
        mentions.line,
        mentions.qualifiers,
        mentions.name,
        mentions.is_word
    from mentions
    inner join sections
        on mentions.blob_key = sections.blob_key and mentions.section = sections.section
),

names as (
    select distinct
        repo,
        qualifiers,
        name,
        is_word,
        -- The qualifiers come in order, with gaps, since a package re-exports from its modules.
        concat('*', array_to_string(list_transform(qualifiers, lambda q: '<' || q || '>*'), ''))
            as scope_pattern
    from placed
),

fitting as (
    select
        names.repo,
        names.qualifiers,
        names.name,
        names.is_word,
        any_value(symbols.symbol_id) as symbol_id,
        any_value(symbols.kind) as kind
    from names
    inner join symbols on names.name = symbols.name
    where
        -- A page belongs to no repository, so it must say whose symbol it means.
        if(names.repo = '', len(names.qualifiers) > 0, names.repo = symbols.repo)
        and symbols.scope glob names.scope_pattern
        and coalesce(names.qualifiers[-1] = symbols.owner, true)
    group by names.repo, names.qualifiers, names.name, names.is_word
    having count(*) = 1
)

select
    placed.repo,
    placed.section_id,
    placed.line,
    fitting.symbol_id as target_id
from placed
inner join fitting
    on
        placed.repo = fitting.repo
        and placed.qualifiers = fitting.qualifiers
        and placed.name = fitting.name
        and placed.is_word = fitting.is_word
-- A plain word such as `timeout` is more often a parameter or a value than the field of that name.
where not (fitting.is_word and fitting.kind in ('field', 'property', 'variable'))
