loading-engine = 正在加载模拟器…
loading-progress = 下载进度
loading-kept = 已记下，模拟器加载完就会执行。
loading-no-folder = 请等模拟器加载完，再拖入文件夹。
loading-not-carried-out = 看板已经变了，因此页面加载期间的部分操作没有执行。
