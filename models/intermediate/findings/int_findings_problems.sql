select
    repo,
    'codekb.toml' as path,
    null::integer as line,
    format('[findings] names the unknown rule {}, which silences nothing', rule) as reason
from {{ ref('stg_ignore_settings') }}
where rule not in (select rules.rule from {{ ref('finding_rules') }} as rules)
