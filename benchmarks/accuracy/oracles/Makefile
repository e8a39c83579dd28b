# Checks and builds each language's oracle, with that language's tools from the PATH.
export DOTNET_CLI_TELEMETRY_OPTOUT := 1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE := 1
export DOTNET_NOLOGO := 1
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT := 1

.PHONY: all csharp go java python rust typescript

all: csharp go java typescript

csharp:
	dotnet build csharp --artifacts-path target/dotnet --output target/csharp \
		--disable-build-servers --verbosity quiet

go:
	! gofmt -d go | grep .
	go vet go/calls.go
	go build -o target/go/calls go/calls.go

java:
	javac -Xlint:all -Werror -d target/java java/Calls.java

python: node_modules

rust:

typescript: node_modules
	node_modules/.bin/tsc --project typescript

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
