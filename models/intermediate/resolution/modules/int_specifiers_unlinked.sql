{{ config(materialized='table') }}

with unlinked as (
    select specifiers.*
    from {{ ref('int_specifiers') }} as specifiers
    anti join {{ ref('int_module_links') }} as links
        on specifiers.file_id = links.file_id and specifiers.specifier = links.name
),

verdicts as (
    {{ given_rows('verdicts') }}
)

select
    {{ specifier_key('unlinked.file_id', 'unlinked.specifier') }} as unlinked_key,
    unlinked.file_id,
    unlinked.specifier,
    coalesce(verdicts.reason, 'external') as reason,
    verdicts.failed_at,
    verdicts.asset_id
from unlinked
left join verdicts
    on unlinked.file_id = verdicts.file_id and unlinked.specifier = verdicts.specifier
