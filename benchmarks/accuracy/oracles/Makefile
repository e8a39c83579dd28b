# Checks and builds each language's oracle, with that language's tools from the PATH.
export DOTNET_CLI_TELEMETRY_OPTOUT := 1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE := 1
export DOTNET_NOLOGO := 1
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT := 1

.PHONY: all csharp go java kotlin run-kotlin python rust typescript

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

ORACLES := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
# conda-forge keeps the compiler beside its `bin` folder. Set this for another installation.
KOTLIN_LIB ?= $(dir $(shell command -v kotlinc))../libexec/kotlin/lib

kotlin:
	javac -cp $(KOTLIN_LIB)/kotlin-compiler.jar -d target/kotlin kotlin/Calls.java

run-kotlin:
	java -cp $(ORACLES)target/kotlin:$(KOTLIN_LIB)/kotlin-compiler.jar Calls $(KOTLIN_LIB)

python: node_modules

rust:

typescript: node_modules
	node_modules/.bin/tsc --project typescript

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
