{{ config(materialized='table', meta={
    'only_with': ['int_members_unimplemented'],
    'reach': {
        'int_calls_resolved': '
            select 1 from changed where created_id in (select type_id from int_members_unimplemented)
        ',
    },
}) }}

with lacking as (
    select * from {{ ref('int_members_unimplemented') }}
),

created as (
    select targets.created_id as type_id
    from {{ ref('int_calls_resolved') }} as targets
    inner join {{ ref('stg_code_calls') }} as calls on targets.call_id = calls.call_id
    anti join {{ ref('stg_excuses') }} as excuses
        on
            calls.file_id = excuses.file_id
            and calls.line between excuses.first_line and excuses.last_line
            and 'unimplemented_member' in excuses.rules
    where
        targets.created_id in (select lacking.type_id from lacking)
        and not targets.is_ambiguous
        and calls.name in (select lacking.type_name from lacking)
),

judged as (
    select
        *,
        not fails_when_created or type_id in (select created.type_id from created) as is_concrete,
        type_id in (select owner_id from {{ ref('stg_abstract_members') }})
        or type_id in (select ancestor_id from {{ ref('int_ancestors') }}) as is_base,
        type_id in (
            select type_id from {{ ref('int_members_owed') }}
            where is_enforced
        ) as is_refused
    from lacking
)

select distinct
    files.repo,
    files.path,
    judged.line,
    'unimplemented_member' as rule,
    if(judged.is_concrete and judged.is_refused, 'error', 'warning') as severity,
    format(
        '`{}` does not implement `{}.{}`. Add that member, as it is declared.',
        judged.type_name, judged.owner_name, judged.name
    ) as message
from judged
inner join {{ ref('int_files_checked') }} as files on judged.file_id = files.file_id
where judged.is_concrete or not judged.is_base
