-- A name that is no relative path, and is not found, may be a library's. It gets no verdict.
select
    file_id,
    specifier,
    target_file_id as asset_id,
    if(target_file_id is null, 'missing', 'unknown') as reason,
    if(target_file_id is null, {{ base_name('specifier') }}, null) as failed_at
from {{ ref('int_strategy_imports') }}
where if(target_file_id is null, is_relative, strategy in ('global', 'namespace'))
