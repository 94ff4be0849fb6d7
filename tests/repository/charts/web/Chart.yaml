apiVersion: v2
name: web
version: 1.2.0
appVersion: "1.27"
description: The shop of hush-corp
