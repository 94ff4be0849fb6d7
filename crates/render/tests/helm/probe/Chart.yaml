apiVersion: v2
name: probe
version: 1.2.3-rc.1+b5
appVersion: 1.10
keywords: [a, b]
maintainers: [{name: team}]
