-- A rule returns its offenders, and any row fails the build. This one says that nothing in the
-- top-level folder core/ may import from web/; put your own folders in their place.
select *
from {{ ref('file_imports') }}
where starts_with(importer, 'core/') and starts_with(imported, 'web/')
