with within as (
    select *, unnest({{ ancestor_paths('location') }}) as folder
    from {{ ref('int_python_locations') }}
)

select
    roots.*,
    within.location,
    within.has_file,
    {{ python_name('roots.name', 'roots.directory', 'within.location') }} as full_name
from within
inner join {{ ref('int_python_roots') }} as roots
    on within.repo = roots.repo and within.folder = roots.directory
