-- Nothing in core/ may import web/. A rule returns its offenders, and any row fails the build.
select *
from {{ ref('file_imports') }}
where contains('/' || importer, '/core/') and contains('/' || imported, '/web/')
