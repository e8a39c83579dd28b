with terms as (
    select * from {{ ref('int_framework_terms') }}
),

parts as (
    select term_id, kind, text, is_own, unnest(part_ids) as part_id from terms
),

names as (
    select * from terms
    where kind in ('name', 'member')
),

parameters as (
    select * from terms
    where kind = 'parameter' and definition_id is not null
),

passed as (
    select * from terms
    where kind = 'passed'
),

placed as (
    select
        terms.* replace (if(terms.kind = 'member', 'cls.', '') || terms.text as text),
        files.name as file_name,
        files.directory
    from terms
    inner join {{ ref('stg_code_files') }} as files on terms.file_id = files.file_id
    where
        files.family = 'python'
        and (
            terms.kind = 'fixture'
            -- A fixture can also set an attribute of the test's class, which nothing declares.
            or (terms.kind = 'member' and terms.target_id is null and terms.part_ids[1] in (
                select selves.term_id from terms as selves
                where selves.kind = 'instance'
            ))
        )
),

-- It is set by a fixture of the test's own file, or else of the nearest conftest.py above it.
set_on_class as (
    select fixtures.term_id as from_id, takers.term_id as to_id
    from placed as fixtures
    inner join placed as takers on fixtures.repo = takers.repo and fixtures.text = takers.text
    where
        fixtures.kind = 'fixture'
        and takers.kind != 'fixture'
        and (
            fixtures.file_id = takers.file_id
            or (
                fixtures.file_name = 'conftest.py'
                and starts_with(takers.directory || '/', ltrim(fixtures.directory || '/', '/'))
            )
        )
    qualify rank() over (
        partition by takers.term_id
        order by fixtures.file_id = takers.file_id desc, length(fixtures.directory) desc
    ) = 1
),

injected as (
    select fixtures.term_id as from_id, parameters.term_id as to_id
    from {{ ref('int_fixtures_used') }} as used
    inner join terms as fixtures on used.fixture_id = fixtures.definition_id
    inner join parameters
        on used.taker_id = parameters.definition_id and used.name = parameters.text
    where fixtures.kind = 'fixture' and used.expression_id is not null
),

unchanged as (
    select part_id as from_id, term_id as to_id from parts
    where kind in ('either', 'parameter', 'value', 'result', 'fixture', 'passed')
    union all
    select * from injected
    union all
    select * from set_on_class
    union all by name
    select held.term_id as from_id, names.term_id as to_id, held.node_id as holder_id
    from terms as held
    inner join names on held.definition_id = names.target_id
    where held.kind = 'value'
    union all by name
    select results.term_id as from_id, calls.term_id as to_id
    from terms as results
    inner join names on results.definition_id = names.target_id
    inner join parts as calls on names.term_id = calls.part_id
    where results.kind = 'result' and calls.kind in ('call', 'maker')
    union all by name
    select passed.term_id as from_id, parameters.term_id as to_id
    from passed
    inner join parameters
        on
            passed.target_id = parameters.definition_id
            -- An extension method, which has its name as a key, takes its receiver first.
            and passed.position = parameters.position - len(parameters.keys)
    union all by name
    -- The resolver cannot bind an extension method on what a library returned.
    select passed.term_id as from_id, parameters.term_id as to_id
    from passed
    inner join parameters on passed.repo = parameters.repo and passed.text = parameters.keys[1]
    where passed.target_id is null and passed.position = parameters.position - 1
)

select *, '' as suffix from unchanged
union all by name
select
    part_id as from_id,
    term_id as to_id,
    if(kind = 'member', '.' || text, '()') as suffix,
    kind,
    is_own
from parts
where kind in ('call', 'maker', 'instance', 'member')
