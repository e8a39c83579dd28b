"""PowerShell."""

from codekb_extract.api.reader import Reader

READ = f"{__name__}.language:PowerShell.read"
READERS = (Reader("powershell", ("*.ps1", "*.psm1"), READ, "powershell", interpreters=("pwsh",)),)
