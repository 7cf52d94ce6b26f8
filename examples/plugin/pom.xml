<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.synfp</groupId>
    <artifactId>synfp-examples</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>synfp-plugin</artifactId>
  <description>An example matcher plug-in, which depends only on the API.</description>

  <dependencies>
    <dependency>
      <groupId>org.synfp</groupId>
      <artifactId>synfp-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <!-- The layout is flat, so that javac alone can build it; see docs/plugins.md. -->
  <build>
    <sourceDirectory>com</sourceDirectory>
    <resources>
      <resource>
        <directory>META-INF</directory>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <configuration>
            <java>
              <includes>
                <include>com/**/*.java</include>
              </includes>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
