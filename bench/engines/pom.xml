<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the jars with which bench/consumers runs libGDX on the desktop. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.kiln</groupId>
  <artifactId>bench-engines</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <properties>
    <gdx.version>1.13.5</gdx.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-backend-lwjgl3</artifactId>
      <version>${gdx.version}</version>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-platform</artifactId>
      <version>${gdx.version}</version>
      <classifier>natives-desktop</classifier>
    </dependency>
  </dependencies>
</project>
