-- This fixes the type of each column, whichever of them a subject leaves out.
select
    null::uuid as id,
    null::varchar as repo,
    null::varchar as type,
    null::varchar as name,
    null::varchar as path,
    null::varchar as short_name,
    null::varchar as full_name,
    null::varchar as kind,
    null::varchar as language,
    null::integer as line_start,
    null::integer as line_end,
    null::json as attrs,
    null::varchar as module,
    null::varchar as edit_policy,
    null::bigint as blob_key,
    null::integer as text_start,
    null::integer as text_end,
    null::integer as byte_start,
    null::integer as byte_end
where false
union all by name
{{ given_rows('nodes') }}
