loading-engine = 正在載入模擬器…
loading-progress = 下載進度
loading-kept = 已記下，模擬器載入後就會執行。
loading-no-folder = 請等模擬器載入後，再拖入資料夾。
loading-not-carried-out = 看板已經變了，因此頁面載入期間的部分操作沒有執行。
