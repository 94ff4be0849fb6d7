repository-open-folder = 開啟資料夾…
repository-open-folder-note = Helm、Kustomize、Flux、Argo CD
repository-is-empty = { $name } 中沒有資源清單、chart 或 kustomization。
repository-path-leaves = 壓縮檔中有指向其外部的路徑：{ $path }
repository-file-limit = 超過頁面 { $limit } 個檔案的上限。請開啟其中的某個資料夾。
repository-passed-over = 有 { $count } 個 YAML 或 JSON 檔案不屬於任何環境，已略過。

repository-environments = 環境
repository-none-chosen = 選擇環境
repository-which = 要看哪個環境？
repository-which-note = 這個資料夾有多種部署方式。看板一次顯示一種。
repository-sides = 原始檔或結果
repository-source = 原始檔
repository-rendered = 渲染結果
repository-rendered-yaml = 渲染後的 YAML
repository-rendered-hint = 沒有渲染出任何內容。
repository-not-read = { $path }（這個環境不讀取）
repository-problem-at = { $severity } · { $place }

edit-rendered = 它是由儲存庫中的檔案渲染而來的。請編輯那些檔案，或切換到執行中的叢集。
edit-in-file = { $edit }（位於 { $file }）
edit-no-value = 沒有任何值或修補檔設定 { $name } 的 { $field }。請手動編輯 { $file }，或切換到執行中的叢集。
edit-deployed = 部署 { $name }

share-unread-files = { $count } 個不影響這個環境物件的檔案
share-rendered-only = 連結包含渲染後的物件，不含任何檔案：去掉私密值後，這些檔案無法得到相同的物件。如需分享檔案，請下載。
