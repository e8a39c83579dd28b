-- Every folder above a module can be imported, whether or not it has an `__init__.py`.
select repo, folder as location, bool_or(folder = location) as has_file
from (
    select *, unnest({{ ancestor_paths('location') }}) as folder
    from {{ ref('int_python_modules') }}
)
group by repo, folder
